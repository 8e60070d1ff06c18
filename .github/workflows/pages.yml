# Publishes the page, with the Linux image, its notices and its source code.
# In the repository's settings, set the source of Pages to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  image:
    runs-on: ubuntu-latest
    container: node:22-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install --yes e2fsprogs
      - run: npm ci --ignore-scripts
      # Each build gives another image, which visitors must download anew. So one is used until its recipe changes.
      - uses: actions/cache@v4
        with:
          path: .cache/image
          key: image-${{ hashFiles('scripts/image/*', 'src/engines/shell/linux/*', 'package-lock.json') }}
          restore-keys: image-
      - run: npm run image -- --sources
      - uses: actions/upload-artifact@v4
        with:
          name: image
          path: .cache/image
          include-hidden-files: true
          if-no-files-found: error
          compression-level: 0
          retention-days: 1

  publish:
    needs: image
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci && npm run build
      - uses: actions/download-artifact@v4
        with:
          name: image
          path: dist/app/image
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/app
      - id: deploy
        uses: actions/deploy-pages@v4
