// What `scripts/bundle.js` supplies.

declare const WORKER_URL: string;

declare module "stridewise.wasm" {
  const url: string;
  export default url;
}
