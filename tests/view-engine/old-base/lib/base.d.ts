import { ModuleWithProviders } from '@angular/core';
export declare class Greeter {
    constructor(greeting: string);
    greet(name: string): string;
}
export declare class Labelled<T> {
    label: T;
    changes: number;
    ngOnChanges(): void;
}
export declare class Badge extends Labelled<string> {
}
export declare class BaseModule {
    static forRoot(greeting: string): ModuleWithProviders;
}
