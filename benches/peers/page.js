// Runs in the browser: draws one of the scenes, and times it.
import * as THREE from "three";
import { makeStage, SCENES } from "./scenes.js";

const [WIDTH, HEIGHT] = [1280, 720];
const WARM_UP_FRAMES = 5;

/**
 * Times each frame from the start of its update until the GPU is idle, in milliseconds.
 * The picture is that of time 0.
 * @param {string} name
 * @param {import("./scenes.js").Settings} settings
 * @param {number} frames
 */
export async function measure(name, settings, frames) {
  const renderer = new THREE.WebGLRenderer({ antialias: settings.smooth ?? false });
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  // A shader that fails to link would still give a time.
  renderer.debug.onShaderError = (gl, program) => {
    throw new Error(`three.js cannot draw ${name}: ${gl.getProgramInfoLog(program)}`);
  };
  const stage = makeStage(WIDTH / HEIGHT);
  const [update, gl] = [await SCENES[name](stage, settings), renderer.getContext()];
  const draw = (/** @type {number} */ step) => {
    const start = performance.now();
    update(step / 60);
    renderer.render(stage.scene, stage.camera);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now() - start;
  };
  const times = Array.from({ length: WARM_UP_FRAMES + frames }, (_, step) => draw(step)).slice(WARM_UP_FRAMES);
  draw(0);
  const device = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { times, device: String(device), picture: renderer.domElement.toDataURL() };
}
