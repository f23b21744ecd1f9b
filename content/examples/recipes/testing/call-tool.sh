npx playwright cli open "$STORE_URL" --config cli.config.json

# Tools act as the visitor, so sign in as one.
npx playwright cli fill "input[name=password]" "$PASSWORD" --submit

npx playwright cli webmcp-list
npx playwright cli webmcp-call search_products --params '{"query":"red shoes"}'
npx playwright cli close
