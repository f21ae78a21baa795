// What readline.cjs provides. Node's own names are declared loosely, so @types/node is not needed.
declare function readline(): string;
declare function print(...values: unknown[]): void;
declare function printErr(...values: unknown[]): void;
declare const Buffer: any, global: any, module: any, process: any, require: any;
declare module '*';
