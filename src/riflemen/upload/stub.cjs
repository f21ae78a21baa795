// Runs in a folder that stub.py has filled, and leaves result.json there.
const fs = require('node:fs');
const path = require('node:path');

global.window = global;
const generator = require(path.resolve('generator.cjs'));
const stubInput = fs.readFileSync('stub.txt', 'utf8');
const options = fs.readFileSync('editor.html', 'utf8').matchAll(/<option[^>]*>([^<]+)</g);

let result = { code: {} };
try {
  for (const [, languageId] of options) {
    result.code[languageId] = generator.generateStub({ stubInput, languageId, turnBased: true });
  }
} catch (error) {
  result = { error: String(error.message ?? error) };
}
fs.writeFileSync('result.json', JSON.stringify(result));
