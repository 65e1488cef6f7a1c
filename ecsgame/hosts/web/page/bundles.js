// Fetching, and the bundles of files that cli/web/bundles.py writes.

// Starts every download. `parts` has the address and size of each, and `onProgress` gets a share.
export function download(parts, onProgress) {
  const total = Object.values(parts).reduce((sum, part) => sum + part.size, 0);
  let received = 0;
  const fetchPart = async ({ url }) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: the server answered ${response.status}.`);
    const counter = new TransformStream({
      transform(chunk, controller) {
        onProgress((received += chunk.length) / total);
        controller.enqueue(chunk);
      },
    });
    return response.body.pipeThrough(counter);
  };
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, fetchPart(part)]));
}

export const gunzip = (stream) => stream.pipeThrough(new DecompressionStream("gzip"));
export const bytesOf = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

// A bundle is a line of JSON with the size of each file by its path, and then the files end to end.
export function unpack(FS, bundle) {
  let at = bundle.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  const files = Object.entries(sizes).map(([path, size]) => [path, bundle.subarray(at, (at += size))]);
  writeFiles(FS, files);
}

export function writeFiles(FS, files) {
  const made = new Set();
  for (const [path, data] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(folder)) FS.mkdirTree(folder);
    made.add(folder);
    FS.writeFile(path, data, { canOwn: true });
    // Python trusts its cached bytecode only while a source's time stays the same.
    FS.utime(path, 0, 0);
  }
}

export function* filesUnder(FS, folder) {
  for (const name of FS.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) yield* filesUnder(FS, path);
    else yield path;
  }
}
