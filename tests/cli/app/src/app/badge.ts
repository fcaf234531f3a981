import { Component } from '@angular/core';

@Component({
  selector: 'app-badge',
  template: '<b>Clicked</b>',
  styles: '$weight: 300; b { font-weight: $weight; }',
})
export class Badge {}

export const PARTS = [Badge] as const;
