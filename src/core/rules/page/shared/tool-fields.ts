import { isObject } from "../../../json/value.ts";
import { UNKNOWN } from "../../../page/description.ts";

/** The member of a tool that `toolManager` reads its description, schemas and hints from. */
export const METADATA_KEY = "naturalLanguageProperties";

/** Whether `object` is known to have no member `name`. An omitted object has no members. */
export const isMemberAbsent = (object: unknown, name: string): boolean =>
  object === undefined || (isObject(object) && !(UNKNOWN in object) && object[name] === undefined);
