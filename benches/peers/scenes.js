// The scenes of ../scenes, for three.js. Each adds to a stage, and gives what moves it to a time.
import { VRMLoaderPlugin } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

/** @typedef {{ scene: THREE.Scene, camera: THREE.PerspectiveCamera, sun: THREE.DirectionalLight }} Stage */
/** @typedef {(seconds: number) => void} Update */
/** @typedef {{ lights?: number, model?: string, smooth?: boolean }} Settings */

const LAMP_COLORS = ["#40a0ff", "#80ff60", "#ff60c0", "#ff8040"];
const TWO_TONES = new THREE.DataTexture(new Uint8Array([0, 255]), 2, 1, THREE.RedFormat);
TWO_TONES.needsUpdate = true;

/** @param {THREE.MeshToonMaterialParameters} look */
const toon = (look) => new THREE.MeshToonMaterial({ gradientMap: TWO_TONES, ...look });

/**
 * The middles of a square of cells, each a metre wide.
 * @param {number} side
 */
const grid = (side) =>
  Array.from({ length: side * side }, (_, index) => ({
    x: (index % side) - (side - 1) / 2,
    z: Math.floor(index / side) - (side - 1) / 2,
  }));

/**
 * @param {number} aspect
 * @returns {Stage}
 */
export function makeStage(aspect) {
  const camera = new THREE.PerspectiveCamera(45, aspect, 0.1, 1000);
  camera.position.set(0, 12, 16);
  camera.lookAt(0, 0, 0);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(40, 40), new THREE.MeshStandardMaterial({ color: "#8a8496" }));
  floor.rotation.x = -Math.PI / 2;
  floor.receiveShadow = true;
  const sun = new THREE.DirectionalLight("#ffffff", Math.PI);
  sun.position.set(10, 20, 10);
  const scene = new THREE.Scene().add(floor, sun);
  scene.background = new THREE.Color("#a8bdd8");
  return { scene, camera, sun };
}

/**
 * @param {THREE.DirectionalLight} sun
 * @param {number} reach Metres from the origin that the map covers.
 */
function castShadows(sun, reach) {
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = reach / 200;
  Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
}

/**
 * @param {THREE.Scene} scene
 * @param {{ x: number, y: number, z: number }[]} centers
 * @param {number} range
 * @returns {Update}
 */
function addLamps(scene, centers, range) {
  const lamps = centers.map((_, index) => new THREE.PointLight(LAMP_COLORS[index % 4], Math.PI, range, 0));
  scene.add(...lamps);
  return (seconds) =>
    centers.forEach(({ x, y, z }, index) => {
      const angle = seconds + index + 1;
      lamps[index].position.set(x + 0.3 * Math.cos(angle), y, z - 0.3 * Math.sin(angle));
    });
}

/**
 * @param {THREE.Scene} scene
 * @param {THREE.BufferGeometry} shape
 * @param {{ x: number, z: number }[]} cells
 * @param {number} y
 */
function addCopies(scene, shape, cells, y) {
  const copies = new THREE.InstancedMesh(shape, toon({ color: "#d8a070" }), cells.length);
  cells.forEach(({ x, z }, index) => copies.setMatrixAt(index, new THREE.Matrix4().setPosition(x, y, z)));
  scene.add(copies);
  return copies;
}

/** @type {Record<string, (stage: Stage, settings: Settings) => Update | Promise<Update>>} */
export const SCENES = {
  async avatar({ scene, camera, sun }, { model = "" }) {
    camera.fov = 30;
    camera.updateProjectionMatrix();
    camera.position.set(0, 1, 3.6);
    camera.lookAt(0, 0.8, 0);
    castShadows(sun, 2);
    const file = await new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).loadAsync(model);
    const { vrm } = file.userData;
    const back = vrm?.meta.metaVersion === "0" ? Math.PI : 0;
    file.scene.traverse((part) => {
      part.castShadow = part.receiveShadow = true;
    });
    scene.add(file.scene);
    return (seconds) => {
      file.scene.rotation.y = back + seconds;
      vrm?.update(1 / 60);
    };
  },

  duel({ scene, camera, sun }) {
    camera.position.set(0, 1.6, 5);
    camera.lookAt(0, 1, 0);
    castShadows(sun, 3);
    ["#e0584c", "#4c86e0"].forEach((color, index) => {
      const sphere = new THREE.Mesh(new THREE.SphereGeometry(0.9, 128, 64), toon({ color }));
      sphere.position.set(2 * index - 1, 1, 0);
      sphere.castShadow = sphere.receiveShadow = true;
      scene.add(sphere);
    });
    return addLamps(scene, [-1.5, 1.5].map((x) => ({ x, y: 1.5, z: 1.5 })), 3);
  },

  lights({ scene }, { lights = 64 }) {
    addCopies(scene, new THREE.SphereGeometry(0.4, 16, 8), grid(20), 0.4);
    const side = Math.ceil(Math.sqrt(lights));
    const centers = grid(side).map(({ x, z }) => ({ x: (x * 20) / side, y: 1, z: (z * 20) / side }));
    return addLamps(scene, centers.slice(0, lights), 1.5);
  },

  async crowd({ scene, sun }, { model = "" }) {
    castShadows(sun, 14);
    const file = await new GLTFLoader().loadAsync(model);
    file.scene.traverse((part) => {
      if (!(part instanceof THREE.Mesh)) return;
      if (!part.geometry.hasAttribute("normal")) part.geometry.computeVertexNormals();
      part.material = toon({ color: part.material.color, map: part.material.map });
      part.castShadow = part.receiveShadow = true;
    });
    const mixers = grid(20).map(({ x, z }) => {
      const copy = clone(file.scene);
      copy.position.set(x, 0, z);
      copy.scale.setScalar(0.006);
      scene.add(copy);
      const mixer = new THREE.AnimationMixer(copy);
      mixer.clipAction(file.animations[2]).play();
      return mixer;
    });
    return (seconds) => mixers.forEach((mixer, index) => mixer.setTime(seconds + index / 100));
  },

  field({ scene }) {
    const [cells, turned] = [grid(316), new THREE.Matrix4()];
    const cubes = addCopies(scene, new THREE.BoxGeometry(0.3, 0.3, 0.3), cells, 0.15);
    return (seconds) => {
      turned.makeRotationY(seconds);
      for (let index = 0; index < cells.length; index += 10) {
        cubes.setMatrixAt(index, turned.setPosition(cells[index].x, 0.15, cells[index].z));
      }
      cubes.instanceMatrix.needsUpdate = true;
    };
  },
};
