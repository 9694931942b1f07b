export const name = "an import";
