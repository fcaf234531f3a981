import { Component, computed, inject, input, numberAttribute } from '@angular/core';
import { RatingModule } from '../rating/rating-module';
import { Shelf } from './shelf';

@Component({
  selector: 'app-book-page',
  imports: [RatingModule],
  template: `
    @if (book(); as book) {
      <h2>{{ book.title }}</h2>
      <app-stars [count]="book.stars" (countChange)="shelf.change(book.id, { stars: $event })" />
      <p>{{ book.stars | verdict }}</p>
    } @else {
      <p i18n>There is no book number {{ id() }}.</p>
    }
  `,
})
export class BookPage {
  readonly id = input.required({ transform: numberAttribute });
  protected readonly shelf = inject(Shelf);
  protected readonly book = computed(() => this.shelf.books().find((book) => book.id === this.id()));
}
