#!/usr/bin/env node
// A package manager links a bin only if it exists at install time, which in a fresh clone is before the build.
import '../dist/main.js';
