// Builds the five tabs' Markdown with Starlight, VitePress and Docusaurus, using default settings and local search.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

export const PEERS_DIRECTORY = process.env.BENCH_PEERS ?? path.join(homedir(), ".cache", "webmcp-spec-browser-peers");
const TITLE = "WebMCP Spec Browser";
export const TABS = {
  discovery: "Discovery",
  manifest: "Manifest",
  tools: "Tools",
  security: "Security",
  "in-page-api": "In-page API",
};
const slugs = JSON.stringify(Object.keys(TABS));
const sidebar = JSON.stringify(Object.entries(TABS).map(([slug, text]) => ({ link: `/${slug}`, text })));

export const PEERS = {
  Starlight: {
    packages: "astro@7 @astrojs/starlight@0.43",
    build: "astro build",
    pages: "src/content/docs",
    addsHeading: true,
    getTabPath: (tab: string) => `/${tab}/`,
    controls: { open: "button[data-open-modal]", input: "dialog input", hit: ".pagefind-ui__result-link" },
    files: {
      "astro.config.mjs": `import starlight from '@astrojs/starlight';
        export default { integrations: [starlight({ title: '${TITLE}', sidebar: ${slugs} })] };`,
      "src/content.config.ts": `import { defineCollection } from 'astro:content';
        import { docsLoader } from '@astrojs/starlight/loaders';
        import { docsSchema } from '@astrojs/starlight/schema';
        export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
    },
  },
  VitePress: {
    packages: "vitepress@1.6",
    build: "vitepress build docs",
    pages: "docs",
    getTabPath: (tab: string) => `/${tab}.html`,
    controls: { open: "#local-search button", input: "#localsearch-input", hit: ".VPLocalSearchBox a.result" },
    files: {
      "docs/.vitepress/config.mjs": `export default { title: '${TITLE}', outDir: '../dist', ignoreDeadLinks: true,
        themeConfig: { search: { provider: 'local' }, sidebar: ${sidebar} } };`,
    },
  },
  Docusaurus: {
    packages:
      "@docusaurus/core@3.10 @docusaurus/faster@3.10 @docusaurus/preset-classic@3.10 @easyops-cn/docusaurus-search-local@0.55 react@19 react-dom@19",
    build: "docusaurus build --out-dir dist",
    pages: "docs",
    getTabPath: (tab: string) => `/docs/${tab}`,
    controls: { open: ".navbar__search-input", input: ".navbar__search-input", hit: "[class*=suggestion_]" },
    files: {
      "sidebars.js": `module.exports = { docs: ${slugs} };`,
      "docusaurus.config.js": `module.exports = { title: '${TITLE}', url: 'https://example.com', baseUrl: '/', future: { v4: true },
        onBrokenLinks: 'ignore', markdown: { format: 'detect', hooks: { onBrokenMarkdownLinks: 'ignore' } },
        presets: [['classic', { docs: { sidebarPath: './sidebars.js' }, blog: false }]],
        themes: [['@easyops-cn/docusaurus-search-local', { hashed: true, indexBlog: false }]],
        themeConfig: { colorMode: { respectPrefersColorScheme: true }, navbar: { title: '${TITLE}' } } };`,
    },
  },
};

/** Installs the peer if necessary, builds it, and returns its output directory. */
export function buildPeer(name: string): string {
  const peer = PEERS[name];
  const cwd = path.resolve(PEERS_DIRECTORY, name);
  const files = { ...peer.files };
  if (!existsSync(path.join(cwd, "package.json"))) files["package.json"] = '{"private":true}';
  for (const [slug, title] of Object.entries(TABS)) {
    const body = readFileSync(`dist/${slug}.md`, "utf8").replace(/^# .*\n/, "");
    files[`${peer.pages}/${slug}.md`] = `---\ntitle: ${title}\n---\n\n${peer.addsHeading ? "" : `# ${title}\n`}${body}`;
  }
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    writeFileSync(path.join(cwd, file), text);
  }
  const env = { ...process.env, ASTRO_TELEMETRY_DISABLED: "1" };
  const runCommand = (command: string) => execSync(command, { cwd, env, stdio: ["ignore", 2, 2] });
  if (!existsSync(path.join(cwd, "node_modules"))) runCommand(`npm install ${peer.packages}`);
  runCommand(`npx ${peer.build}`);
  return path.join(cwd, "dist");
}
