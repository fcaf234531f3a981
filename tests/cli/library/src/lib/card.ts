import { Component, computed, input } from '@angular/core';

@Component({
  selector: 'lib-card',
  templateUrl: './card.html',
  styleUrl: './card.scss',
})
export class Card {
  readonly title = input.required<string>();
  readonly size = computed(() => this.title().length);
}
