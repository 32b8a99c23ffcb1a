packages:
  - packages/*
  - examples/*
allowBuilds:
  "@anthropic-ai/claude-code": true
  "@github/keytar": false
  esbuild: false
  node-pty: false
pmOnFail: ignore
optimisticRepeatInstall: true
