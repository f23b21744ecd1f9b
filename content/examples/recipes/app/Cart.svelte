<script lang="ts">
  import { z } from "zod";
  import { useTool } from "./use-tool-svelte";

  let count = $state(0);
  useTool({
    name: "add_to_cart",
    description: "Add items to the cart. Returns how many it holds.",
    inputSchema: z.object({ quantity: z.int().min(1).describe("How many") }),
    execute({ quantity }) {
      count += quantity;
      return { count };
    },
  });
</script>

<button type="button" onclick={() => count++}>Add to cart ({count})</button>
