// The functions of TypeScript's own libraries that can be an input's transform, with what each accepts.
export declare function atob(text: string): string;
export declare function btoa(text: string): string;
export declare function decodeURI(text: string): string;
export declare function decodeURIComponent(text: string): string;
export declare function encodeURI(text: string): string;
export declare function encodeURIComponent(value: string | number | boolean): string;
export declare function escape(text: string): string;
export declare function isFinite(value: number): boolean;
export declare function isNaN(value: number): boolean;
export declare function parseFloat(text: string): number;
export declare function parseInt(text: string): number;
export declare function unescape(text: string): string;
