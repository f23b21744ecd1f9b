import { serveWorkerCalls } from "../../../ui/channel.ts";
import { findSchemaErrors } from "./schema-errors.ts";

const handlers = {
  ping() {},
  validateArguments({ schema, input }: { schema: object; input: unknown }) {
    try {
      return findSchemaErrors(schema, input);
    } catch (error) {
      throw new Error(`the schema is invalid. ${(error as Error).message.split("\n")[0]}`);
    }
  },
};
export type SchemaWorkerCalls = typeof handlers;
serveWorkerCalls<SchemaWorkerCalls>(handlers);
