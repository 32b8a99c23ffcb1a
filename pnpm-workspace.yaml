packages:
  - packages/*
  - examples/*
  - .ci
allowBuilds:
  "@anthropic-ai/claude-code": true
  "@github/keytar": false
  esbuild: false
  node-pty: false
pmOnFail: ignore
optimisticRepeatInstall: true
