/** The WebAssembly module in base 64. scripts/package writes wasm.js. */
export declare const base64: string;
