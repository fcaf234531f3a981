import { computed, Injectable, type Signal, signal } from '@angular/core';

export interface Book {
  id: number;
  title: string;
  isRead: boolean;
  stars: number;
}

@Injectable({ providedIn: 'root' })
export class Shelf {
  private readonly state = signal<Book[]>([
    { id: 1, title: 'Middlemarch', isRead: true, stars: 4 },
    { id: 2, title: 'Moby-Dick', isRead: false, stars: 0 },
  ]);

  readonly books: Signal<Book[]> = this.state.asReadonly();
  readonly unread: Signal<number> = computed(() => this.books().filter((book) => !book.isRead).length);

  add(title: string): void {
    this.state.update((books) => [...books, { id: books.length + 1, title, isRead: false, stars: 0 }]);
  }

  change(id: number, changes: Partial<Book>): void {
    this.state.update((books) => books.map((book) => (book.id === id ? { ...book, ...changes } : book)));
  }
}
