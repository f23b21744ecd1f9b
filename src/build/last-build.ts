import sirv, { type RequestHandler } from "sirv";

const DERIVED_FILE_PATTERN =
  /^\/(pagefind\/.*|[\w-]+\.tgz|(search[\w-]*|pages)\.json|llms[\w-]*\.txt|(?!src\/|content\/).*\.md)$/;

/** Development server middleware that serves derived files from the last build, since only a build generates them. */
export function serveLastBuild(outDir: string, base: string): RequestHandler {
  const sendFile = sirv(outDir, { dev: true });
  return (request, response, next) => {
    const [target = ""] = (request.url ?? "").split("?");
    const file = target.startsWith(base) ? target.slice(base.length - 1) : target;
    if (!DERIVED_FILE_PATTERN.test(file)) return void next?.();
    request.url = file;
    sendFile(request, response, next);
  };
}
