import { createManifestJsonSchema } from "../../core/manifest/json-schema.ts";

export const GET = () => new Response(`${JSON.stringify(createManifestJsonSchema(), null, 2)}\n`);
