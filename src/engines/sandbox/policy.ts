/**
 * The one script that a sandbox starts with. It runs the code that the page posts, once. A `srcdoc` frame inherits
 * the page's policy, so `index.html` and `player.html` allow this script by its hash: change all together.
 */
export const BOOTSTRAP =
  'onmessage=({source,data,ports})=>{if(source!==parent.parent)return;onmessage=null;' +
  "try{Function('port','given',data.code)(ports[1],data.given);ports[0].postMessage(null)}" +
  'catch(error){ports[0].postMessage(String(error))}}';

export const BOOTSTRAP_HASH = 'sha256-3Hpo2I9WrNFjW+EF2HDUA6QaPXLU7IMrx8wkqGfMdoY=';

/** The sandbox's Content-Security-Policy. It allows no host, not even the page's own. */
export const SANDBOX_POLICY = [
  "default-src 'none'",
  `script-src '${BOOTSTRAP_HASH}' 'unsafe-eval'`,
  'worker-src data:',
  "style-src 'unsafe-inline'",
  'img-src data:',
  "form-action 'none'",
  "base-uri 'none'",
].join('; ');
