import { Component } from '@angular/core';
import { Card } from 'parts';

@Component({
  selector: 'lib-deck',
  imports: [Card],
  template: '<lib-card title="Ace" />',
  styles: ':host { display: block; }',
})
export class Deck {}
