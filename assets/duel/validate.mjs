// Runs the Khronos validator on every GLB beside this script, and fails on an error or a warning.
import { readdirSync, readFileSync } from "node:fs";
import validator from "gltf-validator";

const folder = new URL(".", import.meta.url);
for (const name of readdirSync(folder).filter((file) => file.endsWith(".glb"))) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(new URL(name, folder))));
  console.log(`${name}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  for (const { pointer, message } of issues.messages.filter((issue) => issue.severity < 2)) {
    console.log(`  ${pointer}: ${message}`);
    process.exitCode = 1;
  }
}
