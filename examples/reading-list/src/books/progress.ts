import { PercentPipe } from '@angular/common';
import { Component, computed, input } from '@angular/core';
import type { Book } from './shelf';

@Component({
  selector: 'app-progress',
  imports: [PercentPipe],
  template: `<progress [value]="share()"></progress> {{ share() | percent }} finished`,
  styles: 'progress { accent-color: rebeccapurple; }',
})
export class Progress {
  readonly books = input.required<Book[]>();
  protected readonly share = computed(() => this.books().filter((book) => book.isRead).length / this.books().length);
}
