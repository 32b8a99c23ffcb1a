// Without a config here, vitest would use that of an enclosing repository.
export default {};
