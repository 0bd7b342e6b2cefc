// Bundles the scripts in web/ into a folder, with the licences of the packages that they hold.
const fs = require("node:fs");
const path = require("node:path");
const [packages, outdir] = process.argv.slice(2);

const { metafile } = require(`${packages}/esbuild`).buildSync({
  entryPoints: ["lesson", "contents", "worker"].map((name) => `${__dirname}/../web/${name}.js`),
  nodePaths: [packages],
  absWorkingDir: packages,
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
});

const bundled = Object.keys(metafile.inputs).filter((file) => fs.existsSync(`${packages}/${file}`));
const names = new Set(bundled.map((file) => file.match(/^(@[^/]+\/)?[^/]+/)[0]));
const licences = [...names].sort().flatMap((name) => {
  const file = path.join(packages, name, "LICENSE");
  return name !== ".." && fs.existsSync(file) ? [`${name}\n\n${fs.readFileSync(file)}`] : [];
});
fs.writeFileSync(path.join(outdir, "licences.txt"), licences.join("\n\n"));
