name: Release

on:
  push:
    branches: [main]
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Keep the built LLVM
        uses: actions/cache@v4
        with:
          path: ~/.cache/dxstep/llvm-*
          key: llvm-${{ hashFiles('toolchain/*.json', 'toolchain/*.txt', 'toolchain/*.cmake') }}
      # Packing makes the release build first.
      - run: npm pack
      - name: Test the split engine
        run: npx vitest run tests/api/parts.test.ts
      - name: Publish the package and the built LLVM
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          npm run pack-llvm
          gh release create "$GITHUB_REF_NAME" --generate-notes dxstep-*.tgz dxstep-llvm-*.tar.gz
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4
