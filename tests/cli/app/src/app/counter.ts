import { Component, signal } from '@angular/core';
import { PARTS } from './badge';

@Component({
  selector: 'app-counter',
  imports: [PARTS],
  templateUrl: './counter.html',
  styleUrl: './counter.scss',
})
export class Counter {
  readonly count = signal(0);
}
