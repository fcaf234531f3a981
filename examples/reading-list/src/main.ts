import '@angular/localize/init';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter, type Routes, withComponentInputBinding } from '@angular/router';
import { App } from './app';
import { BookList } from './books/book-list';
import { loadLanguage } from './translations';

const routes: Routes = [
  { path: '', component: BookList },
  { path: 'books/:id', loadComponent: () => import('./books/book-page').then((page) => page.BookPage) },
];

loadLanguage(new URLSearchParams(location.search).get('lang'));
await bootstrapApplication(App, { providers: [provideRouter(routes, withComponentInputBinding())] });
