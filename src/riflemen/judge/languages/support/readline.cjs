// What CodinGame gives a JavaScript bot and plain Node does not.
const fs = require('node:fs');

/** The next line of stdin, waiting for it if need be; null at the end of input. */
globalThis.readline = () => {
  const bytes = [];
  const byte = Buffer.alloc(1);
  while (fs.readSync(0, byte) === 1) {
    if (byte[0] === 0x0a) return Buffer.from(bytes).toString();
    bytes.push(byte[0]);
  }
  return bytes.length ? Buffer.from(bytes).toString() : null;
};
globalThis.print = console.log;
globalThis.printErr = console.error;

// Node is given the copy to run, then the user's file, which errors and debuggers should name.
const [copy, original] = process.argv.slice(1);
const load = require.extensions['.js'];
require.extensions['.js'] = (module, file) => {
  if (module.id !== '.' || !original) return load(module, file);
  process.argv.splice(1, 1);
  return module._compile(fs.readFileSync(copy, 'utf8'), original);
};
