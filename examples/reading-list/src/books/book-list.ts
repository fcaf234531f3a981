import { Component, inject, signal } from '@angular/core';
import { FormsModule } from '@angular/forms';
import { RouterLink } from '@angular/router';
import { Progress } from './progress';
import { Shelf } from './shelf';

@Component({
  selector: 'app-book-list',
  imports: [FormsModule, Progress, RouterLink],
  templateUrl: './book-list.html',
  styleUrl: './book-list.css',
})
export class BookList {
  protected readonly shelf = inject(Shelf);
  protected readonly title = signal('');

  protected add(): void {
    this.shelf.add(this.title());
    this.title.set('');
  }
}
