export const demo = null;
