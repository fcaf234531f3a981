var Card_1;
import { __decorate, __metadata, __param } from 'tslib';
import { Component, forwardRef, HostListener, Input, Optional } from '@angular/core';
import { Greeter } from 'old-base';
const startsAt = (value) => (prototype, key) => { prototype[key] = value; };
let Card = Card_1 = class Card {
    constructor(greeter) {
        this.greeter = greeter;
    }
    count() { this.clicks++; }
};
__decorate([
    Input(),
    __metadata("design:type", Object)
], Card.prototype, "person", void 0);
__decorate([
    startsAt(10),
    Input()
], Card.prototype, "clicks", void 0);
__decorate([
    HostListener('click')
], Card.prototype, "count", null);
Card = Card_1 = __decorate([
    Component({
        selector: 'old-card',
        template: `<b #in badge [label]="person.name">{{ greeter.greet(person.name) }}</b> me@if {{ in.tagName }} {{ nobody?.name === null }} {{ clicks }}`,
        providers: [{ provide: 'card', useExisting: forwardRef(() => Card_1) }]
    }),
    __param(0, Optional()),
    __metadata("design:paramtypes", [Greeter])
], Card);
export { Card };
