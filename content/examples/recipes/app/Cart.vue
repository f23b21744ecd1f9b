<script setup lang="ts">
import { ref } from "vue";
import { z } from "zod";
import { useTool } from "./use-tool-vue";

const count = ref(0);
useTool({
  name: "add_to_cart",
  description: "Add items to the cart. Returns how many it holds.",
  inputSchema: z.object({ quantity: z.int().min(1).describe("How many") }),
  execute({ quantity }) {
    count.value += quantity;
    return { count: count.value };
  },
});
</script>

<template>
  <button type="button" @click="count++">Add to cart ({{ count }})</button>
</template>
