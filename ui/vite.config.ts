import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

// The content security policy allows no data: addresses, so no asset is inlined.
export default defineConfig({ plugins: [svelte()], build: { chunkSizeWarningLimit: 1000, assetsInlineLimit: 0 } });
