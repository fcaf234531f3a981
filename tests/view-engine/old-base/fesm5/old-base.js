import { __extends } from 'tslib';
import { Directive, HostBinding, Inject, InjectionToken, Input, NgModule, ɵremovedLongAgo } from '@angular/core';

var GREETING = new InjectionToken('greeting');
var Greeter = /** @class */ (function () {
    function Greeter(greeting) {
        this.greeting = greeting;
    }
    Greeter.prototype.greet = function (name) { return this.greeting + ', ' + name; };
    Greeter.ctorParameters = function () { return [
        { type: undefined, decorators: [{ type: Inject, args: [GREETING,] }] }
    ]; };
    Greeter.ngInjectableDef = ɵremovedLongAgo({ token: Greeter });
    return Greeter;
}());
var Labelled = /** @class */ (function () {
    function Labelled() {
        this.changes = 0;
    }
    Labelled.prototype.ngOnChanges = function () { this.changes++; };
    Labelled.propDecorators = {
        label: [{ type: Input }, { type: HostBinding, args: ['title',] }]
    };
    return Labelled;
}());
var Badge = /** @class */ (function (_super) {
    __extends(Badge, _super);
    function Badge() {
        return _super !== null && _super.apply(this, arguments) || this;
    }
    Badge.decorators = [
        { type: Directive, args: [{ selector: '[badge]', host: { '[attr.data-changes]': 'changes' } },] }
    ];
    return Badge;
}(Labelled));
var BaseModule = /** @class */ (function () {
    function BaseModule() {
    }
    BaseModule.forRoot = function (greeting) {
        return { ngModule: BaseModule, providers: [Greeter, { provide: GREETING, useValue: greeting }] };
    };
    BaseModule.decorators = [
        { type: NgModule, args: [{ declarations: [Badge], exports: [Badge] },] }
    ];
    return BaseModule;
}());

export { Badge, BaseModule, Greeter, Labelled };
//# sourceMappingURL=old-base.js.map
