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
# To write a shim, pnpm reads the whole program as text. For Claude Code that takes seconds, in each package that has it.
preferSymlinkedExecutables: true
