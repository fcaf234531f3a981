import { Component } from '@angular/core';
import { RouterLink, RouterOutlet } from '@angular/router';

@Component({
  selector: 'app-root',
  imports: [RouterLink, RouterOutlet],
  template: `
    <h1><a routerLink="/" i18n="@@title">Reading list</a></h1>
    <router-outlet />
  `,
  styles: `
    :host { display: block; max-width: 36rem; margin: 2rem auto; font-family: system-ui, sans-serif; }
    a { color: rebeccapurple; text-decoration: none; }
  `,
})
export class App {}
