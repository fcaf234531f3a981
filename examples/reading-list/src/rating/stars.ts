import { Component, EventEmitter, Input, Output } from '@angular/core';

@Component({
  selector: 'app-stars',
  standalone: false,
  host: { role: 'group', '[class.unrated]': 'count === 0' },
  template: `
    <button *ngFor="let star of [1, 2, 3, 4, 5]" [attr.aria-label]="star + ' of 5'" (click)="countChange.emit(star)">
      {{ star <= count ? '★' : '☆' }}
    </button>
  `,
  styles: `
    button { border: 0; background: none; font-size: 1.5rem; color: goldenrod; cursor: pointer; }
    :host(.unrated) button { color: gray; }
  `,
})
export class Stars {
  @Input({ required: true }) count = 0;
  @Output() readonly countChange = new EventEmitter<number>();
}
