// Node's inspector keeps the keyboard, and gives the bot no input. Its last argument names a file.
const fs = require('node:fs');

fs.closeSync(0);
fs.openSync(process.argv.pop(), 'r'); // takes the lowest free descriptor
