// Parses and links the viewer's scripts as a browser would, and runs their top level.
// Reads scripts.json, {own, toolkit}, each script's text by its path. Writes faults.json.
const fs = require('node:fs');
const { posix } = require('node:path');
const vm = require('node:vm');

const { own, toolkit } = JSON.parse(fs.readFileSync('scripts.json', 'utf8'));
const texts = new Map(Object.entries({ 'assets.js': 'export const assets = {};', ...toolkit, ...own }));
const BROWSER = ['PIXI', 'window', 'document', 'navigator', 'location', 'localStorage', 'performance', 'Image'];
/** Can be read, called, built and extended, and always gives itself. */
const anything = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 1 : anything),
  apply: () => anything,
  construct: () => anything,
});

function fault(file, message) {
  return Object.assign(new Error(message), { file });
}

/** A script that failed cannot be linked again, so each call starts afresh. */
async function load(entry) {
  const context = vm.createContext(Object.fromEntries(BROWSER.map((name) => [name, anything])));
  const modules = new Map();
  const parse = (name) => {
    try {
      if (!modules.has(name)) modules.set(name, new vm.SourceTextModule(texts.get(name), { identifier: name, context }));
    } catch (error) {
      throw fault(name, `${error.name}: ${error.message}`);
    }
    return modules.get(name);
  };
  const module = parse(entry);
  await module.link((path, { identifier }) => {
    const name = posix.join(posix.dirname(identifier), path);
    if (!/^\.\.?\//.test(path) || !texts.has(name)) throw fault(identifier, `it imports ${path}, which does not exist`);
    return parse(name);
  });
  await module.evaluate({ timeout: 5000 });
  return module.namespace;
}

function checkExports({ modules }, { demo }) {
  if (!Array.isArray(modules) || !modules.length || modules.some((one) => typeof one !== 'function')) {
    throw fault('config.js', 'it must export `modules`, a list of classes');
  }
  if (demo === null) return; // the toolkit's way to say that there is no intro
  let frames;
  try {
    frames = demo.views.map((view) => JSON.parse(view.slice(view.indexOf('\n'))));
    if (!frames[0].global || !demo.agents[0].avatar) throw new Error('no global data, or no avatar');
  } catch (error) {
    throw fault('demo.js', `it must export \`demo\`, a whole replay (${error.message})`);
  }
  const names = modules.map((one) => one.moduleName || one.name);
  const lacking = Object.keys(frames[0].global).find((name) => !names.includes(name));
  if (lacking) throw fault('config.js', `none of its modules is named ${lacking}, which the intro replay needs`);
}

/** The script that an error arose in. Node names it in the stack. */
function culprit(error) {
  const named = String(error.stack).match(/[\w./-]+\.js(?=:\d)/g) ?? [];
  return error.file ?? named.find((name) => name in own);
}

async function main() {
  const faults = {};
  const loaded = {};
  const blame = (error, name) => {
    faults[culprit(error) ?? name] ??= error.file ? error.message : String(error);
  };
  for (const name of Object.keys(own)) loaded[name] = await load(name).catch((error) => blame(error, name));
  try {
    if (loaded['config.js']) checkExports(loaded['config.js'], loaded['demo.js'] ?? { demo: null });
  } catch (error) {
    blame(error, 'config.js');
  }
  fs.writeFileSync('faults.json', JSON.stringify(faults));
}

main();
