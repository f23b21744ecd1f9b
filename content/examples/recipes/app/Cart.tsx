"use client";
import { useState } from "react";
import { flushSync } from "react-dom";
import { z } from "zod";
import { useTool } from "./use-tool-react";

export default function Cart() {
  const [count, setCount] = useState(0);
  useTool({
    name: "add_to_cart",
    description: "Add items to the cart. Returns how many it holds.",
    inputSchema: z.object({ quantity: z.int().min(1).describe("How many") }),
    execute({ quantity }) {
      // Render now, so that the agent's next call reads the new count.
      flushSync(() => setCount(count + quantity));
      return { count: count + quantity };
    },
  });
  return (
    <button type="button" onClick={() => setCount(count + 1)}>
      Add to cart ({count})
    </button>
  );
}
