import { NONEXISTENT_METHOD_NAMES, type PageDescription } from "../../../page/description.ts";
import { REMOVED_MEMBERS } from "../../../webmcp/shipped.ts";

const REPLACEMENT_BY_NAME = new Map([
  ...Object.entries(REMOVED_MEMBERS),
  ...NONEXISTENT_METHOD_NAMES.map((name) => [name, "ModelContext.registerTool"] as const),
]);

/** Returns the member of the current API that replaces the member `name`. */
export const getReplacementMember = (name: string) => REPLACEMENT_BY_NAME.get(name);

export const callsRegisterTool = ({ tools }: PageDescription): boolean =>
  tools.some(({ isFromProvideContext }) => !isFromProvideContext);
