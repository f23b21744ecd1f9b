import type { APIContext } from "astro";
import { bundlePageScript } from "../../render/bundle-page-script.ts";

export async function getStaticPaths() {
  const { lazyChunks } = await bundlePageScript(import.meta.env.BASE_URL);
  return [...lazyChunks].map(([name, code]) => ({ params: { name }, props: { code } }));
}

export const GET = ({ props }: APIContext): Response =>
  new Response(props.code, { headers: { "Content-Type": "text/javascript" } });
