export * from './lib/card';
