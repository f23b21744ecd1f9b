import { satteri } from "@astrojs/markdown-satteri";
import mdx from "@astrojs/mdx";
import { defineConfig } from "astro/config";
import { createSiteIntegration } from "./src/build/integration.ts";

const features = { smartPunctuation: false };

export default defineConfig({
  cacheDir: ".cache/astro",
  trailingSlash: "always",
  // Compression drops the line breaks between inline elements, which joins words.
  compressHTML: false,
  build: { inlineStylesheets: "always" },
  devToolbar: { enabled: false },
  markdown: { syntaxHighlight: false, processor: satteri({ features }) },
  integrations: [
    // `## Heading {#id}` sets an explicit id. MDX only: in a .md page it would truncate `## GET /users/{id}`.
    mdx({ processor: satteri({ features: { ...features, headingAttributes: true } }) }),
    createSiteIntegration(),
  ],
  vite: {
    build: { assetsInlineLimit: 0, cssMinify: "esbuild" },
    worker: { format: "es" },
  },
});
