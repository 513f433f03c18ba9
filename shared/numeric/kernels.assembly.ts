/**
 * The loops over a block of rows, in AssemblyScript with two doubles to a vector. kernels.ts says what each
 * does. Arguments are byte addresses and byte lengths, and a column's length is a multiple of 8 doubles.
 */

export * from './assembly/columns.assembly';
export * from './assembly/mean-loss.assembly';
export * from './assembly/poisson.assembly';
export * from './assembly/products.assembly';
export { logisticLoss, logisticSlopes } from './assembly/logistic.assembly';
export * from './assembly/softmax.assembly';
export * from './assembly/sparse.assembly';
