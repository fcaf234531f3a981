import { NgModule } from '@angular/core';
import { BaseModule } from 'old-base';
import { Card } from './card';
let WidgetsModule = /** @class */ (() => {
    class WidgetsModule {
    }
    WidgetsModule.decorators = [
        { type: NgModule, args: [{ imports: [BaseModule], declarations: [Card], exports: [Card], entryComponents: [Card] },] }
    ];
    return WidgetsModule;
})();
export { WidgetsModule };
