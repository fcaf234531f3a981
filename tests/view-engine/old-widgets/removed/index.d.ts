export declare const token: unknown;
