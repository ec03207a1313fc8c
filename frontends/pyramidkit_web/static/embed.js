// Served as /embed.js: the one script that another site needs for <pyramidkit-table>.
await import(new URL("static/table/element.js", import.meta.url).href);
