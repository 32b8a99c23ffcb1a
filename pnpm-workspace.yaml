packages:
  - packages/*
  - examples/*
  - .ci
allowBuilds:
  "@anthropic-ai/claude-code": true
  "@github/keytar": false
  "@swc/core": false
  esbuild: false
  node-pty: false
  protobufjs: false
pmOnFail: ignore
optimisticRepeatInstall: true
