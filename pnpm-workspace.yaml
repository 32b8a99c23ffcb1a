packages:
  - packages/*
  - examples/*
allowBuilds:
  "@anthropic-ai/claude-code": true
  esbuild: false
pmOnFail: ignore
