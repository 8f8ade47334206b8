// What is wrong with a result, and where it comes from.

export { unverifiedSteps } from '../tables/verify.ts';
export * from './findings.ts';
export { placeErrors } from './place.ts';
