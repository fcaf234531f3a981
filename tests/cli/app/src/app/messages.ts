/// <reference types="@angular/localize" />
import { Component } from '@angular/core';

@Component({ selector: 'app-messages', templateUrl: './messages.html' })
export class Messages {
  count: number = 2;
  text = $localize`In code, ${this.count + 1}:next: times`;
}

@Component({
  imports: [Messages],
  template: `
    <h2 i18n>Inline <u>{{ 1 + 1 }}</u></h2>
    <app-messages />
  `,
})
export default class Page {}
