import { afterNextRender, Component, signal } from '@angular/core';
import { RouterLink, RouterOutlet } from '@angular/router';
import { environment } from '../environment';
import { Counter } from './counter';

@Component({
  selector: 'app-root',
  imports: [Counter, RouterLink, RouterOutlet],
  templateUrl: './app.html',
  styleUrl: './app.scss',
})
export class App {
  protected readonly environment = environment.name;
  protected readonly answer = signal('');

  constructor() {
    afterNextRender(() => {
      const worker = new Worker(new URL('./double.worker', import.meta.url));
      worker.onmessage = ({ data }) => this.answer.set(`${data}`);
      worker.postMessage(21);
    });
  }
}
